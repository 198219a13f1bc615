// The log of tiling code on the host. Every level goes to stderr.
#pragma once

#include <cstdio>

#define ASCSIM_CPU_LOG(level, format, ...) \
  std::fprintf(stderr, "[" level "] %s:%d %s: " format "\n", __FILE__, __LINE__, __func__, ##__VA_ARGS__)

#define ASC_CPU_LOG_ERROR(...) ASCSIM_CPU_LOG("ERROR", __VA_ARGS__)
#define ASC_CPU_LOG_WARNING(...) ASCSIM_CPU_LOG("WARNING", __VA_ARGS__)
#define ASC_CPU_LOG_INFO(...) ASCSIM_CPU_LOG("INFO", __VA_ARGS__)
#define ASC_CPU_LOG_DEBUG(...) ASCSIM_CPU_LOG("DEBUG", __VA_ARGS__)
