/* Unity itself. UNITY_DIR names its folder. */
#if !__has_include(<unity.c>)
#error "Unity is not found: set UNITY_DIR to the absolute path of its folder"
#endif
#include <unity.c>
