      - run: |
          if [ -z "$PAPERCLUB_GIT" ]; then
            echo "::warning::Nothing was done. Set PAPERCLUB_GIT in paperclub.yml to a git URL of paperclub."
          else
            git clone --quiet -- "$PAPERCLUB_GIT" .paperclub
            git -C .paperclub checkout --quiet "$PAPERCLUB_REV"
          fi
      - id: paperclub
        if: env.PAPERCLUB_GIT != ''
        uses: ./.paperclub
