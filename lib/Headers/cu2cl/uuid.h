/* The runtime API and the driver API share this type, and neither includes the other. */

#ifndef CU2CL_UUID_H
#define CU2CL_UUID_H

struct CUuuid_st {
  char bytes[16];
};

#endif
