#include "acl/acl.h"

int main() { return aclInit(nullptr); }
