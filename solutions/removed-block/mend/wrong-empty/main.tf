# misses: forgets, keeps
