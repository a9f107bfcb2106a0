"""The extractor: from utterances to items with signals."""
