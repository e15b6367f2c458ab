#pragma once

#include <hdf5.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <type_traits>

#include "accel/error.hpp"
#include "accel/real3x3.hpp"

namespace rankine::hdf5 {

/// Keeps HDF5 from printing its own errors, which are thrown instead.
inline void silence() { H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); }

/// Throws `failure` if an HDF5 call's result is negative.
template <class Result>
Result checked(Result result, const std::string& failure) {
  if (result < 0) throw system_failure(failure);
  return result;
}

/// Owns the id of an HDF5 object of any kind, and closes it on destruction.
class Handle {
 public:
  Handle(hid_t id, const std::string& failure) : id_(checked(id, failure)) {}
  ~Handle() { H5Idec_ref(id_); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;

  operator hid_t() const { return id_; }  // NOLINT(google-explicit-constructor)

 private:
  hid_t id_;
};

/// Maps a C++ type to one row of a dataset: its HDF5 element type and its number of columns.
template <class T>
struct Row {
  static constexpr int columns = 1;

  static hid_t type() {
    if (std::is_same_v<T, double>) return H5T_NATIVE_DOUBLE;
    if (std::is_same_v<T, float>) return H5T_NATIVE_FLOAT;
    if (sizeof(T) == 1) return H5T_NATIVE_UINT8;
    if (sizeof(T) == 2) return H5T_NATIVE_UINT16;
    static_assert(std::is_arithmetic_v<T> && (sizeof(T) != 4 || std::is_same_v<T, float>));
    return std::is_signed_v<T> ? H5T_NATIVE_INT64 : H5T_NATIVE_UINT64;
  }
};

template <class T>
struct Row<Vector3<T>> : Row<T> {
  static constexpr int columns = 3;
};

template <class T>
struct Row<Matrix3<T>> : Row<T> {
  static constexpr int columns = 9;
};

template <class T, std::size_t N>
struct Row<std::array<T, N>> : Row<T> {
  static constexpr int columns = N * Row<T>::columns;
};

/// Calls `transfer(first, rows)` for pieces of at most 1 GiB, because HDF5 1.10 fails on a single
/// transfer of more than 2 GiB.
template <class Transfer>
void in_pieces(std::size_t rows, std::size_t row_bytes, const Transfer& transfer) {
  const std::size_t most = std::max<std::size_t>((std::size_t{1} << 30) / row_bytes, 1);
  for (std::size_t first = 0; first < rows; first += most)
    transfer(first, std::min(most, rows - first));
}

/// Selects `rows` rows, starting at `first`, in a file dataspace. Returns a matching memory
/// dataspace.
inline hid_t select_rows(hid_t space, hsize_t first, hsize_t rows, hsize_t columns) {
  const std::array<hsize_t, 2> start{first, 0};
  const std::array<hsize_t, 2> count{rows, columns};
  const herr_t status =
      H5Sselect_hyperslab(space, H5S_SELECT_SET, start.data(), nullptr, count.data(), nullptr);
  return status < 0 ? status : H5Screate_simple(columns == 1 ? 1 : 2, count.data(), nullptr);
}

}  // namespace rankine::hdf5
