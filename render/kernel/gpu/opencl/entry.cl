// The entry point of every OpenCL kernel, and the built-in functions that the C++ of its body cannot name.
// BODY is the symbol of one of the functions in bodies.cpp.

void BODY(local const void* arguments, local uint* shared);

#define EIGHT(each, n) each(n##0) each(n##1) each(n##2) each(n##3) each(n##4) each(n##5) each(n##6) each(n##7)
#define EACH_BUFFER(each) EIGHT(each, 00) EIGHT(each, 01) EIGHT(each, 02) EIGHT(each, 03)  // octal, 0 to 31
#define PARAMETER(n) , global uchar* buffer##n
#define NOTE_BASE(n) bases[n + 1] = (ulong)buffer##n;

// OpenCL passes no pointers inside structs. So `block` holds the arguments' words, with offsets in place of
// pointers, and then a byte for each word: 0, or 1 + the buffer that it points into. Each work-group mends
// a copy in local memory.
kernel void run(global const ulong* block, uint words, local ulong2* arguments EACH_BUFFER(PARAMETER)) {
  local uint shared;
  local ulong bases[1 + 32];
  const uint thread = get_local_id(1) * get_local_size(0) + get_local_id(0);
  if (thread == 0) {
    bases[0] = 0;
    EACH_BUFFER(NOTE_BASE)
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  global const uchar* const slots = (global const uchar*)(block + words);
  for (uint i = thread; i < words; i += get_local_size(0) * get_local_size(1))
    ((local ulong*)arguments)[i] = block[i] + bases[slots[i]];
  barrier(CLK_LOCAL_MEM_FENCE);
  BODY(arguments, &shared);
}

int opencl_group_id(int dimension) { return get_group_id(dimension); }
int opencl_local_id(int dimension) { return get_local_id(dimension); }
int opencl_local_size(int dimension) { return get_local_size(dimension); }
void opencl_barrier(void) { barrier(CLK_LOCAL_MEM_FENCE); }

uint opencl_atomic_add(global uint* counter, uint amount) { return atomic_add(counter, amount); }
void opencl_atomic_min(global uint* least, uint value) { atomic_min(least, value); }
void opencl_atomic_max(global uint* most, uint value) { atomic_max(most, value); }

float opencl_atan2(float y, float x) { return atan2(y, x); }
float opencl_cbrt(float x) { return cbrt(x); }
float opencl_exp2(float x) { return exp2(x); }
float opencl_log(float x) { return log(x); }
float opencl_log2(float x) { return log2(x); }
float opencl_sin(float x) { return sin(x); }
float opencl_ldexp(float x, int exponent) { return ldexp(x, exponent); }
int opencl_ilogb(float x) { return ilogb(x); }
