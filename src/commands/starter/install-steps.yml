      - uses: actions/cache@v5
        with:
          path: ~/.paperclub
          key: paperclub-${{ runner.os }}-${{ env.PAPERCLUB_GIT }}-${{ env.PAPERCLUB_REV }}
      - name: Install paperclub
        run: |
          if [ -z "$PAPERCLUB_GIT" ]; then
            echo "::error::Set PAPERCLUB_GIT at the top of this workflow to a git URL of paperclub."
            exit 1
          fi
          if [ ! -x "$HOME/.paperclub/bin/paperclub" ]; then
            cargo install --locked --git "$PAPERCLUB_GIT" --rev "$PAPERCLUB_REV" --root "$HOME/.paperclub" paperclub
          fi
          echo "$HOME/.paperclub/bin" >> "$GITHUB_PATH"
