// A table from positions to 47 bits, in buckets of one cache line.
//
// It reserves its full size once, starts each puzzle a few kilobytes small and doubles in place as
// it fills. So an easy puzzle stays in the processor's cache, and no puzzle pays to clear the
// entries of another or is influenced by them.
//
// An entry is matched on 76 bits of the hash, but some of those have already chosen its bucket:
// with 2^b buckets, a probe meets a false match at most once in 2^(74 - b). Threads share the table
// without locks: the first word is stored xor the second, so an entry torn by two writers matches
// no position.
#pragma once

#include <cstddef>

#include "board/types.h"

namespace xq {

class HashTable {
 public:
  static constexpr int kPayloadBits = 47;
  static constexpr int kMaxWorth = 31;

  explicit HashTable(std::size_t bytes);
  ~HashTable();
  HashTable(const HashTable&) = delete;
  HashTable& operator=(const HashTable&) = delete;

  // Forgets everything.
  void restart();
  // Growing is not safe among threads: make room for `entries` more first, and say afterwards
  // about how many were made.
  void freeze(std::uint64_t entries);
  void thaw(std::uint64_t entries) {
    frozen_ = false;
    filled_ += entries;
  }

  XQ_INLINE void prefetch(Key key) const { __builtin_prefetch(&buckets_[key.main & mask_]); }

  // The payload, or 0 for a position that is not there.
  XQ_INLINE std::uint64_t find(Key key) const {
    for (const Entry& entry : buckets_[key.main & mask_].entries) {
      const std::uint64_t data = load(entry.data);
      if (matches(entry, data, key)) return data & kPayloadMask;
    }
    return 0;
  }

  // Replaces the position's payload by `change(payload)`, which must not be 0. A new position
  // evicts the entry of least `worth`.
  template <class Change>
  XQ_INLINE void update(Key key, int worth, Change&& change) {
    Bucket& bucket = buckets_[key.main & mask_];
    Entry* slot = &bucket.entries[0];
    std::uint64_t old = 0;
    int least = kMaxWorth + 1;
    for (Entry& entry : bucket.entries) {
      const std::uint64_t data = load(entry.data);
      if (matches(entry, data, key)) {
        slot = &entry;
        old = data;
        break;
      }
      const int held = data ? worth_of(data) : -1;
      if (held < least) {
        slot = &entry;
        least = held;
      }
    }
    if (worth_of(old) > worth) worth = worth_of(old);
    const std::uint64_t data =
        (key.lock & kLockMask) | std::uint64_t(worth) << kPayloadBits | change(old & kPayloadMask);
    save(slot->data, data);
    save(slot->check, key.main ^ data);
    if (!old && !frozen_ && ++filled_ > mask_ && mask_ < full_mask_) grow();
  }

 private:
  static constexpr std::uint64_t kPayloadMask = (std::uint64_t(1) << kPayloadBits) - 1;
  static constexpr std::uint64_t kLockMask = ~std::uint64_t(0) << (kPayloadBits + 5);

  struct Entry {
    std::uint64_t check, data;
  };
  struct Bucket {
    Entry entries[4];
  };

  static XQ_INLINE std::uint64_t load(const std::uint64_t& word) {
    return __atomic_load_n(&word, __ATOMIC_RELAXED);
  }
  static XQ_INLINE void save(std::uint64_t& word, std::uint64_t value) {
    __atomic_store_n(&word, value, __ATOMIC_RELAXED);
  }
  static XQ_INLINE bool matches(const Entry& entry, std::uint64_t data, Key key) {
    return (load(entry.check) ^ data) == key.main && !((data ^ key.lock) & kLockMask);
  }
  static XQ_INLINE int worth_of(std::uint64_t data) { return data >> kPayloadBits & kMaxWorth; }

  void grow();

  Bucket* buckets_;
  std::size_t mask_ = 0, full_mask_, filled_ = 0;
  bool frozen_ = false;
};

// An entry is worth the logarithm of the nodes that it took to make.
XQ_INLINE int worth_of_work(std::uint64_t nodes) {
  const int bits = 64 - __builtin_clzll(nodes | 1);
  return bits < HashTable::kMaxWorth ? bits : HashTable::kMaxWorth;
}

}  // namespace xq
