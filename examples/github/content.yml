# Checks that out/ is what the recipes give, and says what a pull request does to the content.
# Copy this and content-comment.yml into .github/workflows/ of a Paddock project.
#
# It reads the pull request's files, so it has no secret and cannot write. content-comment.yml does the posting.
name: Content

on:
  pull_request:
  # This also keeps a built Paddock in the cache that all pull requests share.
  push:
    branches: [main]

env:
  # SET THESE: the git URL that you install Paddock from, and the full hash of the commit that your team uses.
  PADDOCK_GIT: ""
  PADDOCK_COMMIT: ""

permissions:
  contents: read

concurrency:
  group: content-${{ github.ref }}
  cancel-in-progress: true

defaults:
  run:
    shell: bash
    # The folder that has recipes/.
    working-directory: .

jobs:
  content:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      # For a pull request this is the result of merging it, so HEAD^1 is the branch that it would go into.
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2
          # Models and recordings that recipes name may be kept there.
          lfs: true
          persist-credentials: false

      - name: Fetch the target branch's LFS files
        if: github.event_name == 'pull_request'
        env:
          TOKEN: ${{ github.token }}
        run: |
          # The checkout has left no credentials behind, so this command gets its own.
          login=$(printf 'x-access-token:%s' "$TOKEN" | base64 --wrap=0)
          git -c "http.$GITHUB_SERVER_URL/.extraheader=AUTHORIZATION: basic $login" lfs fetch origin "$(git rev-parse HEAD^1)"

      # The page's pictures are drawn by the game, on Mesa's software Vulkan.
      - name: Install libraries
        run: |
          sudo apt-get update
          sudo apt-get install -y --no-install-recommends libasound2-dev libudev-dev libvulkan1 mesa-vulkan-drivers

      - id: cache
        uses: actions/cache/restore@v5
        with:
          path: ~/.cargo/bin/paddock
          key: paddock-${{ runner.os }}-${{ env.PADDOCK_COMMIT }}
      - name: Install Paddock
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          : "${PADDOCK_GIT:?set it at the top of content.yml}" "${PADDOCK_COMMIT:?set it at the top of content.yml}"
          rustup toolchain install stable --profile minimal --no-self-update
          cargo +stable install --git "$PADDOCK_GIT" --rev "$PADDOCK_COMMIT" --locked paddock
      - uses: actions/cache/save@v5
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: ~/.cargo/bin/paddock
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Check
        run: paddock check

      # A stale out/ fails the job, and the reviewer is still told what the recipes do.
      - name: Describe the change
        id: diff
        if: ${{ !cancelled() && github.event_name == 'pull_request' }}
        run: |
          # Status 3 means that there are differences.
          paddock diff HEAD^1 --markdown --html "$RUNNER_TEMP/content.html" >"$RUNNER_TEMP/content.md" || [ $? = 3 ]
          # A job's summary holds 1 MiB.
          head -c 1000000 "$RUNNER_TEMP/content.md" >>"$GITHUB_STEP_SUMMARY"
      - name: Attach the page
        if: ${{ !cancelled() && steps.diff.outcome == 'success' }}
        uses: actions/upload-artifact@v7
        with:
          path: ${{ runner.temp }}/content.html
          # Unzipped, it opens in the browser.
          archive: false
      - name: Hand the text to content-comment.yml
        if: ${{ !cancelled() && steps.diff.outcome == 'success' }}
        uses: actions/upload-artifact@v7
        with:
          name: content-text
          path: ${{ runner.temp }}/content.md
          retention-days: 1
