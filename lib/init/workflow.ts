import { CLUSTERS, RENDERED, type Project } from './project';

export const WORKFLOW = '.github/workflows/cratedb.yaml';

const CLI = 'npx --no-install cdk8s-cratedb';

const CHECK = {
  yaml: `${CLI} render --check ${CLUSTERS} -o ${RENDERED}`,
  typescript: 'npm run --silent render -- --check',
};

/** The same without the compiler, whose messages would end up in the comment. */
const PLAN_OF_SOURCES = { ...CHECK, typescript: 'npx --no-install tsx render.ts --check' };

const BASE = '${QUEUE_BASE:-$(git merge-base HEAD "origin/$GITHUB_BASE_REF")}';

/** A GitHub Actions workflow. Names from the event reach the shell as variables, never as script text. */
export const workflow = ({ language, branch, prefix }: Project): string => `name: CrateDB

on:
  pull_request:
  merge_group:
  push:
    branches: [${JSON.stringify(branch)}]

# An older run must not post its plan after a newer one.
concurrency:
  group: \${{ github.workflow_ref }}
  cancel-in-progress: \${{ github.event_name == 'pull_request' }}

permissions:
  contents: read
  pull-requests: write

defaults:
  run:
    shell: bash
    working-directory: ${JSON.stringify(prefix)}

jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0 # plan reads the base of the pull request
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm ci
      - name: Check that ${RENDERED}/ is up to date
        run: |
          ${CHECK[language]}
          touch "$RUNNER_TEMP/rendered"
      - name: Plan # exit code 2 is a refused change
        id: plan
        if: \${{ !cancelled() && github.event_name != 'push' }}
        env:
          QUEUE_BASE: \${{ github.event.merge_group.base_sha }}
        run: |
          base=${BASE}
          if [ -e "$RUNNER_TEMP/rendered" ]; then
            ${CLI} plan ${RENDERED} --against "$base" --format markdown
          else # a refused change is never written, so only the sources show it
            ${PLAN_OF_SOURCES[language]} --against "$base" --format markdown
          fi | tee -a "$GITHUB_STEP_SUMMARY" > "$RUNNER_TEMP/plan.md"
      - name: Rehearse # runs changed SQL, rules and users on the official image; exit code 2 is an error in them
        if: \${{ !cancelled() && github.event_name != 'push' }}
        timeout-minutes: 30
        env:
          QUEUE_BASE: \${{ github.event.merge_group.base_sha }}
        run: |
          [ -e "$RUNNER_TEMP/rendered" ] || exit 0
          touch "$RUNNER_TEMP/unrehearsed"
          base=${BASE}
          versions=$(${CLI} rehearse ${RENDERED} --against "$base" --list-versions)
          status=0
          for version in $versions; do
            # It trusts every login, so only this machine may reach it.
            container=$(docker run --detach --publish 127.0.0.1::4200 --env CRATE_HEAP_SIZE=2g "crate:$version" crate \\
              -Cdiscovery.type=single-node -Cauth.host_based.enabled=false -Cudc.enabled=false \\
              -Ccluster.routing.allocation.disk.threshold_enabled=false)
            {
              echo
              ${CLI} rehearse ${RENDERED} --against "$base" --for-version "$version" \\
                --url "http://$(docker port "$container" 4200)" --format markdown
            } | tee -a "$GITHUB_STEP_SUMMARY" >> "$RUNNER_TEMP/rehearsal.md" || status=$?
            docker rm --force --volumes "$container" > /dev/null
            [ "$status" = 0 ] || [ "$status" = 2 ] || exit "$status"
          done
          rm "$RUNNER_TEMP/unrehearsed"
          exit "$status"
      - name: Post the plan # a fork's token cannot comment, so there it is in the run's summary only
        if: \${{ !cancelled() && github.event.pull_request.head.repo.full_name == github.repository }}
        env:
          GH_TOKEN: \${{ github.token }}
          NUMBER: \${{ github.event.pull_request.number }}
        run: |
          # All workflows comment as the same user, so this one finds its own comment by a mark.
          export MARK="<!-- \${GITHUB_WORKFLOW_REF%%@*} -->"
          issues="repos/$GITHUB_REPOSITORY/issues"
          own=$(gh api --paginate "$issues/$NUMBER/comments" \\
            --jq '.[] | select(.user.login == "github-actions[bot]" and (.body | startswith(env.MARK))) | .id' | tail -n 1)
          {
            printf '%s\\n\\n' "$MARK"
            [ -e "$RUNNER_TEMP/rendered" ] ||
              printf '%s\\n\\n' '**The render is stale or failed.** The plan below is that of the sources. Settle what it refuses, render, and commit ${RENDERED}/.'
            if [ -s "$RUNNER_TEMP/plan.md" ]; then
              cat "$RUNNER_TEMP/plan.md"
            else
              echo '**The plan failed,** so nothing in this change has been checked. See the log of this run.'
            fi
          } > "$RUNNER_TEMP/comment.md"
          touch "$RUNNER_TEMP/rehearsal.md"
          {
            if [ "$(cat "$RUNNER_TEMP/comment.md" "$RUNNER_TEMP/rehearsal.md" | wc -c)" -lt 65000 ]; then
              cat "$RUNNER_TEMP/rehearsal.md"
            else
              printf '\\n%s\\n' '**The rehearsal does not fit in this comment.** See the summary of this run.'
            fi
            [ ! -e "$RUNNER_TEMP/unrehearsed" ] ||
              printf '\\n%s\\n' '**The rehearsal did not finish,** so its SQL is untried. See the log of this run.'
          } > "$RUNNER_TEMP/end.md"
          cat "$RUNNER_TEMP/end.md" >> "$RUNNER_TEMP/comment.md"
          if [ -n "$own" ]; then
            gh api --silent --method PATCH "$issues/comments/$own" --field "body=@$RUNNER_TEMP/comment.md"
          else
            gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$RUNNER_TEMP/comment.md"
          fi
`;
