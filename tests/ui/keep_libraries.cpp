// What Mesa's driver still holds would look leaked once the driver is unloaded.

#ifdef __SANITIZE_ADDRESS__
extern "C" int dlclose(void* /*library*/) { return 0; }
#endif
