#pragma once
#include <cstdlib>
#define TUNE(name, d) ([]{ static const int v = getenv(#name) ? atoi(getenv(#name)) : d; return v; }())
