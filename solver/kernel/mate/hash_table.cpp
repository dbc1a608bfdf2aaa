#include "mate/hash_table.h"

#include <algorithm>

#include "base/platform.h"

namespace xq {
namespace {

constexpr std::size_t kMinBuckets = 64;
constexpr std::size_t kStartBuckets = 256;
constexpr std::size_t kSampledBuckets = 256;

}  // namespace

HashTable::HashTable(std::size_t bytes) {
  std::size_t buckets = kMinBuckets;
  while (buckets * 2 * sizeof(Bucket) <= bytes) buckets *= 2;
  full_mask_ = buckets - 1;
  buckets_ = static_cast<Bucket*>(reserve_pages(buckets * sizeof(Bucket)));
  restart();
}

HashTable::~HashTable() { release_pages(buckets_, (full_mask_ + 1) * sizeof(Bucket)); }

void HashTable::restart() {
  mask_ = std::min(kStartBuckets - 1, full_mask_);
  filled_ = 0;
  std::fill_n(buckets_, mask_ + 1, Bucket{});
}

void HashTable::begin_sharing(std::uint64_t entries) {
  while (filled_ + entries > mask_ && mask_ < full_mask_) grow();
  shared_ = true;
}

void HashTable::end_sharing() {
  shared_ = false;
  filled_ = estimate_filled();
}

// The keys are spread evenly, so the first buckets are as full as any.
std::size_t HashTable::estimate_filled() const {
  const std::size_t sampled = std::min(kSampledBuckets, mask_ + 1);
  std::size_t used = 0;
  for (std::size_t index = 0; index < sampled; ++index)
    for (const Entry& entry : buckets_[index].entries) used += load(entry.data) != 0;
  return used * ((mask_ + 1) / sampled);
}

// Marking an entry is one more write by one more thread: at worst, another's write to it is lost.
std::vector<HashTable::Entry> HashTable::save_costly(int least_priority, bool all) {
  const std::lock_guard<std::mutex> lock(growing_);
  std::vector<Entry> found;
  for (std::size_t index = 0; index <= mask_; ++index) {
    for (Entry& entry : buckets_[index].entries) {
      const std::uint64_t data = load(entry.data);
      if (priority_of(data) < least_priority || !data || (data & kSaved && !all)) continue;
      const std::uint64_t main = load(entry.check) ^ data;
      if (load(entry.data) != data) continue;
      found.push_back({main ^ (data & ~kSaved), data & ~kSaved});
      save(entry.data, data | kSaved);
      save(entry.check, main ^ (data | kSaved));
    }
  }
  return found;
}

HashTable::Entry HashTable::look_up(Key key) {
  const std::lock_guard<std::mutex> lock(growing_);
  for (const Entry& entry : buckets_[key.main & mask_].entries) {
    const std::uint64_t data = load(entry.data);
    if (matches(entry, data, key)) return {key.main ^ data, data};
  }
  return {};
}

void HashTable::grow() {
  const std::lock_guard<std::mutex> lock(growing_);
  const std::size_t size = mask_ + 1;
  for (std::size_t low = 0; low < size; ++low) {
    const Bucket old = buckets_[low];
    Bucket* const halves[2] = {&buckets_[low], &buckets_[low + size]};
    *halves[0] = *halves[1] = Bucket{};
    int used[2] = {};
    for (const Entry& entry : old.entries) {
      const bool high = (entry.check ^ entry.data) & size;
      halves[high]->entries[used[high]] = entry;
      used[high] += entry.data != 0;
    }
  }
  mask_ = 2 * size - 1;
}

}  // namespace xq
