# Posts what content.yml found as one comment on the pull request, and keeps that comment up to date.
#
# A fork's pull request gets a read-only token, so this runs afterwards, from the default branch, with one that can
# comment. It checks nothing out, and treats the text from the first run only as data.
name: Content comment

on:
  workflow_run:
    workflows: [Content]
    types: [completed]

permissions:
  actions: read
  pull-requests: write

concurrency:
  group: content-comment-${{ github.event.workflow_run.head_sha }}-${{ github.event.workflow_run.event }}

jobs:
  comment:
    if: github.event.workflow_run.event == 'pull_request' && github.event.workflow_run.conclusion != 'cancelled'
    runs-on: ubuntu-24.04
    timeout-minutes: 5
    env:
      GH_TOKEN: ${{ github.token }}
      RUN: ${{ github.event.workflow_run.id }}
      HEAD_SHA: ${{ github.event.workflow_run.head_sha }}
      HEAD_REPOSITORY: ${{ github.event.workflow_run.head_repository.id }}
      CONCLUSION: ${{ github.event.workflow_run.conclusion }}
    steps:
      - name: Comment
        shell: bash
        run: |
          api=repos/$GITHUB_REPOSITORY
          run_url=$GITHUB_SERVER_URL/$GITHUB_REPOSITORY/actions/runs/$RUN
          export MARK='<!-- paddock diff -->'
          # A comment holds 65,536 characters.
          most=64000

          page=$(gh api "$api/actions/runs/$RUN/artifacts" | jq '[.artifacts[] | select(.name == "content.html").id][0]')
          {
            echo "$MARK"
            [ "$CONCLUSION" = success ] || printf '**[The check failed](%s)** at %s.\n\n' "$run_url" "$HEAD_SHA"
            if [ "$page" != null ]; then
              gh run download "$RUN" --repo "$GITHUB_REPOSITORY" --name content-text --dir text >&2
              printf '[See and hear the change](%s) at %s.\n\n' "$run_url/artifacts/$page" "$HEAD_SHA"
              if [ "$(wc -c <text/content.md)" -le $most ]; then
                cat text/content.md
              else
                head -c $most text/content.md | sed '$d'
                printf '\nThe rest is in [the summary of the run](%s).\n' "$run_url"
              fi
            fi
          } >comment.md

          # The event names no pull request if it is a fork's, and a number from the first run could be anyone's.
          # One that has had a newer push matches nothing here, so an old run never replaces a new comment.
          numbers=$(gh api --paginate "$api/pulls?state=open&per_page=100" |
            jq '.[] | select(.head.sha == env.HEAD_SHA and (.head.repo.id | tostring) == env.HEAD_REPOSITORY).number')
          for number in $numbers; do
            earlier=$(gh api --paginate "$api/issues/$number/comments?per_page=100" |
              jq -s '[.[][] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))).id][0]')
            if [ "$earlier" = null ]; then
              gh api --silent --method POST "$api/issues/$number/comments" --field body=@comment.md
            else
              gh api --silent --method PATCH "$api/issues/comments/$earlier" --field body=@comment.md
            fi
          done
