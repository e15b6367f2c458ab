#include "io/hdf5/writer.hpp"

#include "comm/together.hpp"
#include "io/file_record.hpp"
#include "io/files.hpp"

namespace rankine::hdf5 {

Writer::Writer(Communicator comm, std::filesystem::path path, std::size_t bytes, Format format)
    : comm_(std::move(comm)), path_(std::move(path)), failure_("cannot write " + path_.string()) {
  // Reserve the disk space first: MPI-IO does not always report a short write, and HDF5 cannot
  // recover from one.
  constexpr std::size_t structure_bytes = 1 << 16;
  const std::size_t total = comm_.sum(static_cast<GlobalId>(bytes)) + structure_bytes;
  on_root(comm_, [&] {
    reserve_partial_file(path_, total);
    // Lustre takes MPI-IO's striping hints only for a file that MPI-IO creates.
    std::filesystem::remove(partial_file_of(path_));
  });

  silence();
  const Handle access(H5Pcreate(H5P_FILE_ACCESS), failure_);
  checked(H5Pset_fapl_mpio(access, comm_.native(), MPI_INFO_NULL), failure_);
  if (format == Format::checksummed)
    checked(H5Pset_libver_bounds(access, H5F_LIBVER_V18, H5F_LIBVER_V18), failure_);
  file_ = H5Fcreate(partial_file_of(path_).c_str(), H5F_ACC_TRUNC, H5P_DEFAULT, access);
  together(comm_, [&] { checked(file_, failure_); });
  // Removing the first file released its space, so reserve the space again. Closing the file will
  // truncate it to the size used.
  on_root(comm_, [&] { reserve_partial_file(path_, total); });
  constexpr std::size_t large_share = 1 << 25;
  if (bytes > large_share) writeback_.emplace(partial_file_of(path_));
}

void Writer::write_rows(const std::string& name, hid_t type, int columns, const void* data,
                        std::size_t rows) {
  const auto count = static_cast<GlobalId>(rows);
  const std::array<hsize_t, 2> extents{static_cast<hsize_t>(comm_.sum(count)),
                                       static_cast<hsize_t>(columns)};
  const Handle space(H5Screate_simple(columns == 1 ? 1 : 2, extents.data(), nullptr), failure_);
  const Handle links(H5Pcreate(H5P_LINK_CREATE), failure_);
  checked(H5Pset_create_intermediate_group(links, 1), failure_);
  const hid_t dataset = checked(
      H5Dcreate2(file_, name.c_str(), type, space, links, H5P_DEFAULT, H5P_DEFAULT), failure_);
  const GlobalId before = comm_.sum_before(count);
  const std::size_t row_bytes = columns * H5Tget_size(type);
  in_pieces(rows, row_bytes, [&](std::size_t first, std::size_t piece) {
    const Handle memory(select_rows(space, before + first, piece, columns), failure_);
    const void* const start = static_cast<const std::byte*>(data) + first * row_bytes;
    checked(H5Dwrite(dataset, type, memory, space, H5P_DEFAULT, start), failure_);
  });
  checked(H5Dclose(dataset), failure_);
}

void Writer::write_attribute(const std::string& object, const std::string& name, hid_t type,
                             const void* data, hsize_t count) {
  const Handle space(count == 1 ? H5Screate(H5S_SCALAR) : H5Screate_simple(1, &count, nullptr),
                     failure_);
  const Handle owner(H5Oopen(file_, object.c_str(), H5P_DEFAULT), failure_);
  const Handle attribute(H5Acreate2(owner, name.c_str(), type, space, H5P_DEFAULT, H5P_DEFAULT),
                         failure_);
  checked(H5Awrite(attribute, type, data), failure_);
}

void Writer::attribute(const std::string& object, const std::string& name,
                       const std::string& text) {
  const Handle type(H5Tcopy(H5T_C_S1), failure_);
  checked(H5Tset_size(type, text.size()), failure_);
  checked(H5Tset_strpad(type, H5T_STR_NULLPAD), failure_);
  write_attribute(object, name, type, text.data(), 1);
}

void Writer::publish() {
  writeback_.reset();
  // Flush the page cache of every compute node to the disk.
  checked(H5Fflush(file_, H5F_SCOPE_GLOBAL), failure_);
  const herr_t status = H5Fclose(file_);
  together(comm_, [&] { checked(status, failure_); });
  on_root(comm_, [&] { publish_output(path_); });
}

}  // namespace rankine::hdf5
