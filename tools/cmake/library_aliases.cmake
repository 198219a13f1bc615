# The vendor's header names for the high-level calls.

# A family of high-level calls has a header for kernels and one for the host, each also under an older name.
function(alias_library folder)
  foreach(root lib adv_api)
    foreach(name ${ARGN})
      set(path ${root}/${folder})
      alias_headers(kernel_operator.h ${path}/${name} ${path}/kernel_operator_${name}_intf
        ${root}/${name}/kernel_operator_${name}_intf ${folder}/${name})
      alias_headers(tiling/tiling_api.h ${path}/${name}_tiling)
    endforeach()
  endforeach()
endfunction()

alias_library(activation geglu gelu logsoftmax reglu sigmoid silu simplesoftmax softmax softmaxflash softmaxflashv2
  softmaxflashv3 softmaxgrad swiglu swish)
alias_library(filter dropout)
alias_library(index arithprogression)
alias_library(math acos acosh asin asinh atan atanh axpy bitwise_and bitwise_not bitwise_or bitwise_xor ceil clamp cos
  cosh cumsum digamma erf erfc exp floor fma fmod frac hypot is_finite is_inf is_nan lgamma log logical_and logical_ands
  logical_not logical_or logical_ors logical_xor philox power rint round sign sin sincos sinh tan tanh trunc where xor)
alias_library(normalization batchnorm deepnorm groupnorm layernorm layernormgrad layernormgradbeta normalize rmsnorm
  welfordfinalize)
alias_library(pad broadcast pad)
alias_library(quantization antiquantize ascend_antiquant ascend_dequant ascend_quant dequantize quantize)
alias_library(reduce mean reduce reduce_xor_sum sum)
alias_library(select selectwithbytesmask)
alias_library(sort sort topk)
alias_library(transpose confusion_transpose transdata)
alias_headers(kernel_operator.h lib/kernel_api adv_api/kernel_api lib/utils/init_global_memory
  adv_api/utils/init_global_memory utils/init_global_memory quantization/ascend_dequant_utils)
alias_headers(tiling/tiling_api.h lib/tiling_api adv_api/tiling_api)
alias_headers(kernel_tiling/kernel_tiling.h adv_api/kernel_tiling)
