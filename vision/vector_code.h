// Lets one build use wide vectors where the processor has them.
#pragma once

#include <cstdlib>  // Says whether the C library is glibc.

// A function so marked is compiled for AVX-512, AVX2 and the baseline, and the loader picks. That
// needs glibc's indirect functions, which run before a sanitizer is ready. Elsewhere the baseline's
// vectors are used.
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && __GNUC__ >= 12 && \
    !defined(__SANITIZE_THREAD__) && !defined(__SANITIZE_ADDRESS__)
#define UMPIRE_WIDE_VECTORS \
  __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten))
#else
#define UMPIRE_WIDE_VECTORS
#endif
