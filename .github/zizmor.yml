rules:
  unpinned-uses:
    config:
      # Examples name a major version, as their readers would. Pin by hash where your policy asks for it.
      policies: { "*": ref-pin }
