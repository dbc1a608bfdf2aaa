// The blocks of tables and bitbases that were read last. Any number of threads may use it at once.
#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "board/types.h"

namespace xq::tables {

class BlockCache {
 public:
  // Gives one block of a file, and does not throw. It gives no bytes for a block that cannot be
  // read, and nothing at all if it was interrupted and may be asked again.
  using Bytes = std::vector<std::uint8_t>;
  using Read =
      std::function<std::optional<Bytes>(const std::string& name, Side to_move, std::size_t block)>;

  // With `earlier`, the two share their blocks, and `blocks` is not used.
  BlockCache(Read read, std::size_t blocks, const BlockCache* earlier)
      : read_(std::move(read)), kept_(earlier ? earlier->kept_ : std::make_shared<Kept>(blocks)) {}

  // The number that stands for a file's name.
  std::uint64_t number_of(const std::string& name) const {
    const std::lock_guard<std::mutex> lock(kept_->mutex);
    return kept_->numbers.try_emplace(name, kept_->numbers.size()).first->second;
  }

  // Calls `use` with a block's bytes, unless reading was interrupted. `file` is `number_of(name)`.
  template <class Use>
  bool with(std::uint64_t file, const std::string& name, Side to_move, std::size_t number,
            Use&& use) const {
    const std::uint64_t key = (2 * file + to_move) << 40 | number;
    std::vector<Bucket>& buckets = kept_->buckets;
    Bucket& bucket = buckets[((key ^ key >> 20) * 0x9e3779b97f4a7c15 >> 40) % buckets.size()];
    Block* const blocks = bucket.blocks;
    {
      const std::lock_guard<std::mutex> lock(bucket.mutex);
      for (Block* block = blocks; block < blocks + kWays; ++block) {
        if (block->key != key) continue;
        std::rotate(blocks, block, block + 1);
        use(blocks[0].bytes);
        return true;
      }
    }
    // Reading waits for Python, so no lock is held meanwhile.
    std::optional<Bytes> bytes = read_(name, to_move, number);
    if (!bytes) return false;
    const std::lock_guard<std::mutex> lock(bucket.mutex);
    std::rotate(blocks, blocks + kWays - 1, blocks + kWays);
    blocks[0] = {key, std::move(*bytes)};
    use(blocks[0].bytes);
    return true;
  }

 private:
  static constexpr std::size_t kWays = 4;

  struct Block {
    std::uint64_t key = ~std::uint64_t(0);
    Bytes bytes;
  };

  struct Bucket {
    std::mutex mutex;
    Block blocks[kWays];  // the last used first
  };

  struct Kept {
    explicit Kept(std::size_t blocks) : buckets(1 + blocks / kWays) {}

    std::vector<Bucket> buckets;
    std::mutex mutex;  // for `numbers`
    std::unordered_map<std::string, std::uint64_t> numbers;
  };

  const Read read_;
  const std::shared_ptr<Kept> kept_;
};

}  // namespace xq::tables
