name: Move the major tag

on:
  release: { types: [released] }

permissions: {}

jobs:
  major-tag:
    runs-on: ubuntu-latest
    permissions: { contents: write }
    steps:
      - name: Point vN at the newest vN.x.y
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: |
          [[ $TAG =~ ^(v[0-9]+)\.[0-9]+\.[0-9]+$ ]] || { echo "The tag is not of the form v1.2.3."; exit 1; }
          major=${BASH_REMATCH[1]}
          refs="repos/$GITHUB_REPOSITORY/git"
          newest=$(gh api --paginate "$refs/matching-refs/tags/$major." --jq '.[].ref' | grep -E '/v[0-9.]+$' | sort -V | tail -n 1)
          [[ $newest == "refs/tags/$TAG" ]] || { echo "$major stays with a newer release."; exit 0; }
          gh api --method PATCH "$refs/refs/tags/$major" -f sha="$GITHUB_SHA" -F force=true ||
            gh api "$refs/refs" -f ref="refs/tags/$major" -f sha="$GITHUB_SHA"
