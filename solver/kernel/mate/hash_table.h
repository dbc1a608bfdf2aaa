// The storage of both transposition tables: 46 bits for a position, in buckets of one cache line.
//
// It reserves its full size once, starts each puzzle a few kilobytes small and doubles in place as
// it fills. So an easy puzzle stays in the processor's cache, and no puzzle pays to clear the
// entries of another or is influenced by them.
//
// An entry is matched on 76 bits of the hash, but some of those have already chosen its bucket:
// with 2^b buckets, a probe meets a false match at most once in 2^(74 - b). Threads share the table
// by Hyatt and Mann's lockless hashing: the first word is stored xor the second, so an entry that
// is torn by two writers, or read half-written, matches no position. Relaxed atomics therefore
// suffice, on ARM too.
#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "board/types.h"

namespace xq {

class HashTable {
 public:
  static constexpr int kPayloadBits = 46;
  static constexpr int kMaxPriority = 31;

  // From its lowest bit, `data` has the payload, whether the entry is saved as it now is, five bits
  // of priority, and twelve of the key's lock.
  struct Entry {
    std::uint64_t check, data;

    Key key() const { return {check ^ data, data & kLockMask}; }
    std::uint64_t payload() const { return data & kPayloadMask; }
  };

  explicit HashTable(std::size_t bytes);
  ~HashTable();
  HashTable(const HashTable&) = delete;
  HashTable& operator=(const HashTable&) = delete;

  // Forgets everything.
  void restart();
  // Growing is not safe among threads, and they do not count their entries. So make room for
  // `entries` more first, and end the sharing once the table should grow.
  void begin_sharing(std::uint64_t entries);
  bool should_grow() const { return mask_ < full_mask_ && estimate_filled() > mask_; }
  void end_sharing();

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
  // evicts the entry of least `priority`.
  template <class Change>
  XQ_INLINE void update(Key key, int priority, Change&& change) {
    Bucket& bucket = buckets_[key.main & mask_];
    Entry* slot = &bucket.entries[0];
    std::uint64_t old = 0;
    int least = kMaxPriority + 1;
    for (Entry& entry : bucket.entries) {
      const std::uint64_t data = load(entry.data);
      if (matches(entry, data, key)) {
        slot = &entry;
        old = data;
        break;
      }
      const int entry_priority = data ? priority_of(data) : -1;
      if (entry_priority < least) {
        slot = &entry;
        least = entry_priority;
      }
    }
    if (priority_of(old) > priority) priority = priority_of(old);
    const std::uint64_t data = (key.lock & kLockMask) | std::uint64_t(priority) << kPriorityShift |
                               change(old & kPayloadMask);
    save(slot->data, data);
    save(slot->check, key.main ^ data);
    if (!old && !shared_ && ++filled_ > mask_ && mask_ < full_mask_) grow();
  }

  // The entries of at least this priority: all, or those that have changed since they were last
  // saved. They count as saved from now on. Searches may go on meanwhile.
  std::vector<Entry> save_costly(int least_priority, bool all);

  // Takes in a saved entry. Its position's payload becomes `combine(payload)`.
  template <class Combine>
  void merge(Entry entry, Combine&& combine) {
    update(entry.key(), priority_of(entry.data), [&](std::uint64_t old) {
      const std::uint64_t payload = combine(old);
      return payload == entry.payload() ? payload | kSaved : payload;
    });
  }

  // A position's entry, or an empty one. Any thread may ask, even while the table may grow.
  Entry look_up(Key key);

  static XQ_INLINE int priority_of(std::uint64_t data) {
    return data >> kPriorityShift & kMaxPriority;
  }

 private:
  static constexpr int kPriorityShift = kPayloadBits + 1;
  static constexpr std::uint64_t kSaved = std::uint64_t(1) << kPayloadBits;
  static constexpr std::uint64_t kPayloadMask = kSaved - 1;
  static constexpr std::uint64_t kLockMask = ~std::uint64_t(0) << (kPriorityShift + 5);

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

  std::size_t estimate_filled() const;
  void grow();

  Bucket* buckets_;
  std::size_t mask_ = 0, full_mask_, filled_ = 0;
  bool shared_ = false;
  // A search that has a thread to itself grows the table, while its caller may be saving it.
  std::mutex growing_;
};

// An entry's priority is the logarithm of the nodes that it took to make.
XQ_INLINE int priority_of_work(std::uint64_t nodes) {
  const int bits = 64 - __builtin_clzll(nodes | 1);
  return bits < HashTable::kMaxPriority ? bits : HashTable::kMaxPriority;
}

}  // namespace xq
