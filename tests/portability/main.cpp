// The golden run without a test framework, for other compilers and processors.
#include <cinttypes>
#include <cstdio>

#include "support/golden.hpp"

int main() {
  const std::uint64_t hash = carom::test::golden_run().hash;
  std::printf("hash %016" PRIx64 ", wanted %016" PRIx64 "\n", hash, carom::test::golden_hash);
  return hash == carom::test::golden_hash ? 0 : 1;
}
