#pragma once

#include <string>
#include <vector>

#include "accel/num_array.hpp"
#include "accel/profile.hpp"
#include "mesh/exchange/halo_plan.hpp"

namespace rankine {

/// Runs a HaloPlan repeatedly on arrays of T, without allocating. The message buffers are in GPU
/// memory if MPI is GPU-aware, and in pinned memory otherwise.
template <class T>
class Halo {
 public:
  Halo(const Queue& queue, const Communicator& comm, const std::string& label, HaloPlan plan)
      : Halo(queue, comm, label, plan, plan.take_own_part(comm.rank())) {}

 private:
  Halo(const Queue& queue, const Communicator& comm, const std::string& label, const HaloPlan& plan,
       const HaloPlan& own)
      : own_sources_(queue, label + "::own_sources", own.sent),
        own_targets_(queue, label + "::own_targets", own.received),
        sent_(queue, label + "::sent", plan.sent),
        received_(queue, label + "::received", plan.received),
        send_buffer_(queue, label + "::send_buffer", sent_.size(), buffer_memory(comm)),
        receive_buffer_(queue, label + "::receive_buffer", received_.size(), buffer_memory(comm)),
        exchange_(comm, plan.peers, sizeof(T)),
        peer_count_(static_cast<int>(plan.peers.size())) {}

 public:
  /// Sends what the queue has written so far. Work queued before `finish` overlaps the messages.
  void start(const NumArray<T>& values) {
    if (peer_count_ == 0) return;
    const Queue& queue = values.queue();
    const Stage stage(queue, "exchange::send", 2 * send_buffer_.bytes(), 0, peer_count_);
    for_each(queue, "halo::pack", Range(sent_.size()),
             Pack{sent_.read(), values.read(), send_buffer_.write()});
    queue.barrier();
    exchange_.start(send_buffer_.data(), receive_buffer_.data());
  }

  void finish(const NumArray<T>& values) {
    if (own_sources_.size() > 0) {
      const double bytes = 2 * (own_sources_.bytes() + 1.0 * sizeof(T) * own_sources_.size());
      for_each(Stage(values.queue(), "exchange::periodic", bytes), Range(own_sources_.size()),
               Copy{own_sources_.read(), own_targets_.read(), values.write()});
    }
    if (peer_count_ == 0) return;
    const Queue& queue = values.queue();
    {
      const Region region("wait::neighbours");
      const Wait wait("wait::neighbours");
      exchange_.finish();
    }
    const Stage stage(queue, "exchange::receive", 2 * receive_buffer_.bytes());
    for_each(queue, "halo::unpack", Range(received_.size()),
             Unpack{received_.read(), receive_buffer_.read(), values.write()});
  }

  void synchronize(const NumArray<T>& values) {
    start(values);
    finish(values);
  }

  struct Pack {
    ArrayView<const Index> indices;
    ArrayView<const T> values;
    ArrayView<T> send_buffer;
    RANKINE_FUNCTION void operator()(Index i) const { send_buffer[i] = values[indices[i]]; }
  };

  struct Unpack {
    ArrayView<const Index> indices;
    ArrayView<const T> receive_buffer;
    ArrayView<T> values;
    RANKINE_FUNCTION void operator()(Index i) const { values[indices[i]] = receive_buffer[i]; }
  };

  struct Copy {
    ArrayView<const Index> sources, targets;
    ArrayView<T> values;
    RANKINE_FUNCTION void operator()(Index i) const { values[targets[i]] = values[sources[i]]; }
  };

 private:
  static Memory buffer_memory(const Communicator& comm) {
    return comm.gpu_aware() ? Memory::device : Memory::pinned;
  }

  NumArray<Index> own_sources_;
  NumArray<Index> own_targets_;
  NumArray<Index> sent_;
  NumArray<Index> received_;
  NumArray<T> send_buffer_;
  NumArray<T> receive_buffer_;
  Exchange exchange_;
  int peer_count_;
};

}  // namespace rankine
