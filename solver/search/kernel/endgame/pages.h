// A large array that starts as zeros, and costs memory only where it is touched.
#pragma once

#include <cstddef>

#include "platform/platform.h"

namespace xq::endgame {

template <class T>
class Pages {
 public:
  explicit Pages(std::size_t size) : size_(size), data_(static_cast<T*>(reserve_pages(bytes()))) {}
  ~Pages() { release_pages(data_, bytes()); }
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;

  T* data() const { return data_; }
  std::size_t size() const { return size_; }
  std::size_t bytes() const { return size_ * sizeof(T); }
  T& operator[](std::size_t at) const { return data_[at]; }

 private:
  const std::size_t size_;
  T* const data_;
};

}  // namespace xq::endgame
