"""Where bases end up, alone and in packs."""
