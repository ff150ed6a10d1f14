name: Playground

on:
  push:
    branches: [main]

permissions:
  contents: read
  pages: write
  id-token: write

concurrency: pages

jobs:
  publish:
    runs-on: ubuntu-24.04
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: make playground-site
      - uses: actions/upload-pages-artifact@v3
        with:
          path: playground/site
      - id: deployment
        uses: actions/deploy-pages@v4
