campaign_sources = []
# Each uses only those before it.
foreach folder : ['model', 'play', 'ops', 'view', 'exchange']
  subdir(folder)
endforeach

# Linked into the daemon alone, so that none of it is part of the public API.
campaign_lib = static_library(
  'campaign',
  campaign_sources,
  c_pch: precompiled,
  dependencies: core_host,
)
campaign = declare_dependency(link_with: campaign_lib, dependencies: core_host)
