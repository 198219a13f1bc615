// ASCSIM_REGION("name") names the rest of the enclosing scope in ascsim's reports and traces.
// This file needs no other, and the macro vanishes under any other compiler, so a project can keep a copy.
#ifndef ASCSIM_REGION_H
#define ASCSIM_REGION_H

#ifdef __ASCSIM__

namespace ascsim {
namespace rt {

void EnterRegion(const char* name);
void LeaveRegion();

}  // namespace rt

class RegionScope {
 public:
  [[gnu::always_inline]] explicit RegionScope(const char* name) { rt::EnterRegion(name); }
  [[gnu::always_inline]] ~RegionScope() { rt::LeaveRegion(); }
  RegionScope(const RegionScope&) = delete;
  RegionScope& operator=(const RegionScope&) = delete;
};

}  // namespace ascsim

#define ASCSIM_REGION_JOIN(prefix, line) prefix##line
#define ASCSIM_REGION_VARIABLE(line) ASCSIM_REGION_JOIN(ascsimRegion, line)
#define ASCSIM_REGION(name) const ::ascsim::RegionScope ASCSIM_REGION_VARIABLE(__LINE__)(name)

#else
#define ASCSIM_REGION(name)
#endif

#endif
