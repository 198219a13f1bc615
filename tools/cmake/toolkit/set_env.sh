# Source this in Bash where you would the toolkit's.
ASCEND_HOME_PATH=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
export ASCEND_HOME_PATH
export PATH=$ASCEND_HOME_PATH/bin:$PATH
export CMAKE_PREFIX_PATH=${ASCEND_HOME_PATH%/share/ascsim}${CMAKE_PREFIX_PATH:+:$CMAKE_PREFIX_PATH}
