#include "comm/communicator.hpp"

#include <numeric>

#include "accel/profile.hpp"
#include "comm/item_type.hpp"

namespace rankine {
namespace {

constexpr const char* collectives = "wait::collectives";

std::vector<int> starts_of(const std::vector<int>& counts) {
  std::vector<int> starts(counts.size());
  std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
  return starts;
}

}  // namespace

Communicator::Communicator(MPI_Comm handle, bool owned)
    : handle_(new MPI_Comm(handle), [owned](MPI_Comm* communicator) {
        if (owned) MPI_Comm_free(communicator);
        delete communicator;
      }) {
  MPI_Comm_rank(handle, &rank_);
  MPI_Comm_size(handle, &size_);
}

Communicator Communicator::node() const {
  MPI_Comm shared = MPI_COMM_NULL;
  MPI_Comm_split_type(native(), MPI_COMM_TYPE_SHARED, rank_, MPI_INFO_NULL, &shared);
  return Communicator(shared, true);
}

void Communicator::barrier() const {
  const Wait wait(collectives);
  MPI_Barrier(native());
}

double Communicator::max(double value) const {
  max_each(&value, 1);
  return value;
}

void Communicator::max_each(double* values, int count) const {
  const Wait wait(collectives);
  MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_MAX, native());
}

GlobalId Communicator::sum(GlobalId value) const {
  const Wait wait(collectives);
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, MPI_SUM, native());
  return value;
}

GlobalId Communicator::sum_before(GlobalId value) const {
  GlobalId through_this_rank = 0;
  const Wait wait(collectives);
  MPI_Scan(&value, &through_this_rank, 1, MPI_INT64_T, MPI_SUM, native());
  return through_this_rank - value;
}

std::vector<std::string> Communicator::all_gather(const std::string& text) const {
  const std::vector<char> all = all_gather(std::vector<char>(text.begin(), text.end()));
  std::vector<std::string> texts;
  auto next = all.begin();
  for (const int length : all_gather_counts(static_cast<int>(text.size()))) {
    texts.emplace_back(next, next + length);
    next += length;
  }
  return texts;
}

std::vector<int> Communicator::all_to_all(const std::vector<int>& send_counts) const {
  std::vector<int> receive_counts(size_);
  const Wait wait(collectives);
  MPI_Alltoall(send_counts.data(), 1, MPI_INT, receive_counts.data(), 1, MPI_INT, native());
  return receive_counts;
}

std::size_t Communicator::total(const std::vector<int>& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::size_t{0});
}

std::vector<int> Communicator::all_gather_counts(int count) const {
  std::vector<int> counts(size_);
  const Wait wait(collectives);
  MPI_Allgather(&count, 1, MPI_INT, counts.data(), 1, MPI_INT, native());
  return counts;
}

void Communicator::merge_bytes(void* value, std::size_t bytes, MPI_User_function* merge) const {
  MPI_Op operation = MPI_OP_NULL;
  MPI_Op_create(merge, 1, &operation);
  const Wait wait(collectives);
  MPI_Allreduce(MPI_IN_PLACE, value, 1, ItemType(bytes).get(), operation, native());
  MPI_Op_free(&operation);
}

void Communicator::broadcast_bytes(void* data, std::size_t bytes, int root) const {
  const Wait wait(collectives);
  MPI_Bcast(data, static_cast<int>(bytes), MPI_BYTE, root, native());
}

void Communicator::all_gather_bytes(const void* mine, void* all, const std::vector<int>& counts,
                                    std::size_t item_bytes) const {
  const ItemType item(item_bytes);
  const Wait wait(collectives);
  MPI_Allgatherv(mine, counts[rank_], item.get(), all, counts.data(), starts_of(counts).data(),
                 item.get(), native());
}

void Communicator::all_to_all_bytes(const void* send, const std::vector<int>& send_counts,
                                    void* receive, const std::vector<int>& receive_counts,
                                    std::size_t item_bytes) const {
  // MPICH rejects two equal addresses as aliased buffers, even if they are null or are those of the
  // counts. The dummy byte and the copy of the counts keep the addresses distinct.
  const ItemType item(item_bytes);
  std::byte nothing{};
  const Wait wait(collectives);
  MPI_Alltoallv(send, send_counts.data(), starts_of(send_counts).data(), item.get(),
                receive != nullptr ? receive : &nothing, std::vector(receive_counts).data(),
                starts_of(receive_counts).data(), item.get(), native());
}

}  // namespace rankine
