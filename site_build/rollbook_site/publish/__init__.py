"""Makes what readers load: the annotated pages, their data, the scripts and the runtime."""
