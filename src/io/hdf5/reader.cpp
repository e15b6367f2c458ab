#include "io/hdf5/reader.hpp"

namespace rankine::hdf5 {
namespace {

hid_t open_file(const std::filesystem::path& path) {
  silence();
  return H5Fopen(path.c_str(), H5F_ACC_RDONLY, H5P_DEFAULT);
}

struct Dataset {
  Dataset(hid_t file, const std::string& name)
      : failure(name + " cannot be read"),
        id(H5Dopen2(file, name.c_str(), H5P_DEFAULT), failure),
        space(H5Dget_space(id), failure),
        type(H5Dget_type(id), failure) {
    if (H5Sget_simple_extent_ndims(space) > 2) throw system_failure(failure);
    checked(H5Sget_simple_extent_dims(space, extents.data(), nullptr), failure);
    if (extents[1] == 0) throw system_failure(failure);
  }

  std::string failure;
  Handle id, space, type;
  std::array<hsize_t, 2> extents{0, 1};
};

}  // namespace

Reader::Reader(const std::filesystem::path& path)
    : file_(open_file(path), "it cannot be opened: it is cut short, unreadable or not HDF5") {}

Reader::Shape Reader::shape(const std::string& name) const {
  const Dataset dataset(file_, name);
  return {static_cast<GlobalId>(dataset.extents[0]),
          dataset.extents[1] * H5Tget_size(dataset.type)};
}

void Reader::read_rows(const std::string& name, GlobalId first, GlobalId rows, void* target) const {
  if (rows == 0) return;
  const Dataset dataset(file_, name);
  const Handle memory(select_rows(dataset.space, first, rows, dataset.extents[1]), dataset.failure);
  checked(H5Dread(dataset.id, dataset.type, memory, dataset.space, H5P_DEFAULT, target),
          dataset.failure);
}

void Reader::read_attribute(const std::string& name, hid_t type, void* target) const {
  const std::string failure = name + " cannot be read";
  const Handle attribute(H5Aopen(file_, name.c_str(), H5P_DEFAULT), failure);
  if (H5Sget_simple_extent_npoints(Handle(H5Aget_space(attribute), failure)) != 1)
    throw system_failure(failure);
  checked(H5Aread(attribute, type, target), failure);
}

}  // namespace rankine::hdf5
