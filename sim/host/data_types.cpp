// The acl calls for data types.
#include "acl/acl.h"
#include "isa/numbers/float_format.h"

using namespace ascsim;

float aclFloat16ToFloat(aclFloat16 value) { return ToFloat(DataType::F16, value); }
aclFloat16 aclFloatToFloat16(float value) { return static_cast<aclFloat16>(FromFloat(DataType::F16, value)); }

size_t aclDataTypeSize(aclDataType type) {
  switch (type) {
    case ACL_DT_UNDEFINED:
    case ACL_STRING: return 0;
    case ACL_FLOAT16:
    case ACL_BF16:
    case ACL_INT16:
    case ACL_UINT16: return 2;
    case ACL_FLOAT:
    case ACL_INT32:
    case ACL_UINT32:
    case ACL_COMPLEX32: return 4;
    case ACL_INT64:
    case ACL_UINT64:
    case ACL_DOUBLE:
    case ACL_COMPLEX64: return 8;
    case ACL_COMPLEX128: return 16;
    default: return 1;
  }
}
