"""How trees earn their points. Entropy and gain need no more than the engine's usual checks."""
