site_name: abut
site_description: Exact, deterministic collision and movement for 2D games

nav:
  - index.md
  - Tutorial: tutorial.md
  - installing.md
  - concepts.md
  - meeting.md
  - turning.md
  - Platformer: platformer.md
  - top-down.md
  - recipes.md
  - navigation.md
  - levels.md
  - Checking levels: check.md
  - Command line: cli.md
  - drawing.md
  - migrating.md
  - upgrading.md
  - performance.md
  - Limits and formats: limits.md
  - api.md
  - contributing.md

theme:
  name: material
  font: false
  features: [content.code.copy, navigation.footer]

markdown_extensions:
  - pymdownx.highlight
  - pymdownx.superfences
  - toc:
      permalink: true
      toc_depth: 3

validation:
  anchors: warn
  omitted_files: warn

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            allow_inspection: false # read the sources, even with compiled modules beside them
            filters: ["!^_"]
            heading_level: 3
            inherited_members: true
            members_order: source
            merge_init_into_class: true
            separate_signature: true
            show_bases: false
            show_root_full_path: false
            show_root_heading: true
            show_signature_annotations: true
            show_source: false
