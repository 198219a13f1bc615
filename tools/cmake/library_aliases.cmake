# The vendor's header names for the high-level calls.

# A family of high-level calls has a header for kernels and one for the host, each also under an older name.
function(alias_library folder)
  foreach(root lib adv_api)
    foreach(name ${ARGN})
      set(path ${root}/${folder})
      alias_headers(kernel_operator.h ${path}/${name} ${path}/kernel_operator_${name}_intf
        ${root}/${name}/kernel_operator_${name}_intf ${folder}/${name} ${path}/${name}_utils)
      alias_headers(tiling/tiling_api.h ${path}/${name}_tiling ${path}/${name}_tiling_intf
        ${path}/${name}_tilingdata)
    endforeach()
  endforeach()
endfunction()

alias_library(activation geglu gelu logsoftmax reglu sigmoid silu simplesoftmax softmax softmaxflash softmaxflashv2
  softmaxflashv3 softmaxgrad swiglu swish simple_softmax softmax_flash softmax_flashv2 softmax_grad)
alias_library(filter dropout)
alias_library(hccl hccl)
alias_library(index arithprogression)
alias_library(math acos acosh asin asinh atan atanh axpy bitwise_and bitwise_not bitwise_or bitwise_xor ceil clamp cos
  cosh cumsum digamma erf erfc exp floor fma fmod frac hypot is_finite is_inf is_nan lgamma log logical_and logical_ands
  logical_not logical_or logical_ors logical_xor philox power rint round sign sin sincos sinh tan tanh trunc where xor)
alias_library(normalization batchnorm deepnorm groupnorm layernorm layernormgrad layernormgradbeta normalize rmsnorm
  welfordfinalize layernorm_grad layernorm_grad_beta)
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

foreach(root lib adv_api)
  alias_headers(kernel_operator.h ${root}/hccl/hccl_common ${root}/reduce/reduce_common ${root}/sort/sort_utils_constants
    ${root}/sort/topk_utils_constants ${root}/transpose/transdata_common)
  alias_headers(ascendc/matmul/matmul.h ${root}/matmul/constant_tiling ${root}/matmul/matmul_client
    ${root}/matmul/matmul_config ${root}/matmul/tiling)
  alias_headers(ascendc/matmul/cube_tiling.h ${root}/matmul/matmul_tilingdata)
  foreach(name conv/conv3d/conv3d conv_backprop/conv3d_bp_filter conv_backprop/conv3d_bp_input)
    foreach(part api intf tiling)
      file(CONFIGURE OUTPUT ${ASCSIM_SHARE}/aliases/${root}/${name}_${part}.h
        CONTENT "#error ascsim does not have the high-level Conv3D and its gradients\n")
    endforeach()
  endforeach()
endforeach()
