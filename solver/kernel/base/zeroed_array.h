// An array that starts as zeros. A large one costs memory only where it is touched.
#pragma once

#include <cstddef>
#include <cstring>
#include <new>

#include "base/platform.h"

namespace xq {

template <class T>
class ZeroedArray {
 public:
  explicit ZeroedArray(std::size_t size) : size_(size), data_(static_cast<T*>(allocate())) {}
  ~ZeroedArray() {
    if (is_small())
      ::operator delete(data_, kAlignment);
    else
      release_pages(data_, bytes());
  }
  ZeroedArray(const ZeroedArray&) = delete;
  ZeroedArray& operator=(const ZeroedArray&) = delete;

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }
  T& operator[](std::size_t at) const { return data_[at]; }

 private:
  // Builds make many small ones. The heap reuses their memory, while each fresh page would cost a
  // fault, which may interrupt the other threads too.
  static constexpr std::size_t kLeastLargeBytes = 2 << 20;
  static constexpr std::align_val_t kAlignment{64};

  bool is_small() const { return bytes() < kLeastLargeBytes; }
  void* allocate() const {
    if (!is_small()) return reserve_pages(bytes());
    return std::memset(::operator new(bytes(), kAlignment), 0, bytes());
  }

  const std::size_t size_;
  T* const data_;
};

}  // namespace xq
