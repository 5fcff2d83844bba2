<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent><groupId>com.acme</groupId><artifactId>locked</artifactId><version>1.0.0</version></parent>
  <artifactId>locked-app</artifactId>
</project>
