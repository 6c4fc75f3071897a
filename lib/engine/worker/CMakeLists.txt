# The worker program uses the frames too.
seacoral_stage(frames SOURCES frames.cc USES seacoral_support seacoral_proto)
seacoral_stage(worker SOURCES discovery.cc worker.cc USES seacoral_frames)
add_dependencies(seacoral_worker seacoral-worker)
