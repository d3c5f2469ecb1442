"""What every stage stands on: digests, the cache, the shard executor and language resources."""
