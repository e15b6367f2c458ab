#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "comm/communicator.hpp"
#include "io/hdf5/handle.hpp"

namespace rankine::hdf5 {

enum class Format {
  oldest,       ///< What every reader opens.
  checksummed,  ///< HDF5 1.8's, whose own structures carry checksums.
};

/// One file that all ranks write through MPI-IO. It has its name only after `publish`. Everything
/// is collective.
class Writer {
 public:
  /// `bytes` bounds what this rank will write; the space is claimed first.
  Writer(Communicator comm, std::filesystem::path path, std::size_t bytes, Format format);

  /// A dataset of every rank's rows, in rank order. Groups in the name are created.
  template <class T>
  void write(const std::string& name, std::span<const T> rows) {
    write_rows(name, Row<T>::type(), Row<T>::columns, rows.data(), rows.size());
  }
  template <class T>
  void write(const std::string& name, const std::vector<T>& rows) {
    write(name, std::span(rows));
  }

  /// Every rank gives the same values. One value makes a scalar.
  template <class T>
  void attribute(const std::string& object, const std::string& name, const std::vector<T>& values) {
    write_attribute(object, name, Row<T>::type(), values.data(), values.size());
  }
  /// Fixed-length ASCII, with no terminator.
  void attribute(const std::string& object, const std::string& name, const std::string& text);

  void publish();

 private:
  void write_rows(const std::string& name, hid_t type, int columns, const void* data,
                  std::size_t rows);
  void write_attribute(const std::string& object, const std::string& name, hid_t type,
                       const void* data, hsize_t count);

  Communicator comm_;
  std::filesystem::path path_;
  std::string failure_;
  hid_t file_ = -1;  ///< Not a Handle: closing is collective, so a rank that fails must not try.
};

}  // namespace rankine::hdf5
