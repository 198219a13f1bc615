#error "ascsim has no run-time compilation (aclrtc): put the kernel in a source file and launch it with <<<...>>>"
