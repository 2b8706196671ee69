// Wraps the functions whose signatures differ between Embree 3 and 4.
#pragma once

#if SQUALL_EMBREE_VERSION >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

namespace squall::embree {

#if SQUALL_EMBREE_VERSION >= 4

inline void intersect(const int* valid, RTCScene scene, RTCRayHit16& rays, bool is_coherent) {
  RTCIntersectArguments arguments;
  rtcInitIntersectArguments(&arguments);
  if (is_coherent) arguments.flags = RTC_RAY_QUERY_FLAG_COHERENT;
  rtcIntersect16(valid, scene, &rays, &arguments);
}

inline void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, &ray); }

#else

inline void intersect(const int* valid, RTCScene scene, RTCRayHit16& rays, bool is_coherent) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  if (is_coherent) context.flags = RTC_INTERSECT_CONTEXT_FLAG_COHERENT;
  rtcIntersect16(valid, scene, &context, &rays);
}

inline void intersect(RTCScene scene, RTCRayHit& ray) {
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  rtcIntersect1(scene, &context, &ray);
}

#endif

}  // namespace squall::embree
