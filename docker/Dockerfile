FROM node:24-slim AS build
COPY . /source
RUN /source/docker/build /opt/stagedoor

FROM node:24-slim
COPY --from=build /opt/stagedoor /opt/stagedoor
RUN ln -s /opt/stagedoor/dist/stagedoor.js /usr/local/bin/stagedoor && install -d -o node -g node -m 700 /data
USER node
ENV NODE_ENV=production HOST=0.0.0.0 STAGEDOOR_DATA_DIR=/data
VOLUME /data
EXPOSE 4700
HEALTHCHECK --interval=10s --start-period=60s \
  CMD ["node", "--eval", "fetch(`http://127.0.0.1:${process.env.PORT || 4700}/readyz`).then(({ ok }) => process.exit(ok ? 0 : 1))"]
ENTRYPOINT ["stagedoor"]
CMD ["start"]
