#pragma once

#include "tests/support/run.h"

namespace ascsim::test {

// Opens a page in headless Chromium, whose `out` is the document after its scripts have run.
inline RunResult Browse(const std::string& page) {
  return RunProgram({"chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking",
                     "--host-resolver-rules=MAP * ~NOTFOUND", "--enable-logging=stderr",
                     "--user-data-dir=" + (ScratchFolder() / "browser").string(), "--virtual-time-budget=5000",
                     "--dump-dom", "file://" + page});
}

}  // namespace ascsim::test
