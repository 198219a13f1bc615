#pragma once

void LaunchFill(void* out);
