# The operator's defaults.
servingImages: [ghcr.io/llm-d/llm-d-cuda]
downloaderImages: [ghcr.io/nebari-dev/llm-serving-pack/model-downloader]
