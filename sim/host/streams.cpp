// The acl calls for streams and events. Work runs when it is submitted, so there is never any to wait for.
#include <map>
#include <optional>
#include <set>

#include "sim/host/host_state.h"
#include "sim/runtime/simulator.h"

namespace ascsim::host {
namespace {

struct Handles {
  std::set<aclrtStream> streams;
  std::map<aclrtEvent, std::optional<double>> recordedUs;
  uintptr_t made = 0;
};

Handles& All() {
  static Handles& handles = *new Handles;
  return handles;
}

aclError NewHandle(const char* call, void** handle) {
  if (const aclError error = RequireDevice(call)) return error;
  return Deliver(call, handle, reinterpret_cast<void*>(++All().made));
}

aclError RequireEvent(const char* call, aclrtEvent event) {
  if (All().recordedUs.contains(event)) return ACL_SUCCESS;
  return Fail(ACL_ERROR_INVALID_PARAM, call, "this event does not exist");
}

aclError Record(const char* call, aclrtEvent event, aclrtStream stream, std::optional<double> microseconds) {
  if (const aclError error = RequireStream(call, stream)) return error;
  if (const aclError error = RequireEvent(call, event)) return error;
  All().recordedUs[event] = microseconds;
  return ACL_SUCCESS;
}

}  // namespace

aclError RequireStream(const char* call, aclrtStream stream) {
  if (!stream) return RequireDevice(call);
  if (All().streams.contains(stream)) return ACL_SUCCESS;
  return Fail(ACL_ERROR_RT_STREAM_CONTEXT, call, "this stream does not exist");
}

}  // namespace ascsim::host

using namespace ascsim;
using namespace ascsim::host;

aclError aclrtCreateStream(aclrtStream* stream) {
  if (const aclError error = NewHandle(__func__, stream)) return error;
  All().streams.insert(*stream);
  return ACL_SUCCESS;
}

aclError aclrtCreateStreamWithConfig(aclrtStream* stream, uint32_t /*priority*/, uint32_t /*flags*/) {
  return aclrtCreateStream(stream);
}

aclError aclrtDestroyStream(aclrtStream stream) {
  if (All().streams.erase(stream) != 0) return ACL_SUCCESS;
  return Fail(stream ? ACL_ERROR_RT_STREAM_CONTEXT : ACL_ERROR_INVALID_PARAM, __func__, "this stream does not exist");
}

aclError aclrtDestroyStreamForce(aclrtStream stream) { return aclrtDestroyStream(stream); }
aclError aclrtSynchronizeStream(aclrtStream stream) { return RequireStream(__func__, stream); }

aclError aclrtSynchronizeStreamWithTimeout(aclrtStream stream, int32_t /*milliseconds*/) {
  return RequireStream(__func__, stream);
}

aclError aclrtStreamQuery(aclrtStream stream, aclrtStreamStatus* status) {
  if (const aclError error = RequireStream(__func__, stream)) return error;
  return Deliver(__func__, status, ACL_STREAM_STATUS_COMPLETE);
}

aclError aclrtCtxGetCurrentDefaultStream(aclrtStream* stream) {
  if (const aclError error = RequireDevice(__func__)) return error;
  return Deliver(__func__, stream, nullptr);
}

aclError aclrtCreateEvent(aclrtEvent* event) {
  if (const aclError error = NewHandle(__func__, event)) return error;
  All().recordedUs[*event];
  return ACL_SUCCESS;
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t /*flags*/) { return aclrtCreateEvent(event); }
aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t /*flags*/) { return aclrtCreateEvent(event); }

aclError aclrtDestroyEvent(aclrtEvent event) {
  if (const aclError error = RequireEvent(__func__, event)) return error;
  All().recordedUs.erase(event);
  return ACL_SUCCESS;
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return Record(__func__, event, stream, CurrentSimulator().ElapsedUs());
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) { return Record(__func__, event, stream, std::nullopt); }
aclError aclrtSynchronizeEvent(aclrtEvent event) { return RequireEvent(__func__, event); }

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t /*milliseconds*/) {
  return RequireEvent(__func__, event);
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  if (const aclError error = RequireEvent(__func__, event)) return error;
  return Deliver(__func__, status,
                 All().recordedUs[event] ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY);
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  if (const aclError error = RequireStream(__func__, stream)) return error;
  return RequireEvent(__func__, event);
}

aclError aclrtEventElapsedTime(float* milliseconds, aclrtEvent start, aclrtEvent end) {
  for (const aclrtEvent event : {start, end}) {
    if (const aclError error = RequireEvent(__func__, event)) return error;
    if (!All().recordedUs[event]) {
      return Fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, __func__, "an event has not been recorded");
    }
  }
  return Deliver(__func__, milliseconds, (*All().recordedUs[end] - *All().recordedUs[start]) / 1000);
}
