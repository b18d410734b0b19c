"""Papers and people as clusters of stored records. `pipeline.resolve` is the way in."""
