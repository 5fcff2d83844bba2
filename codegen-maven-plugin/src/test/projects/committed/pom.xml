<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>com.acme</groupId>
  <artifactId>committed</artifactId>
  <version>1.0.0</version>
  <properties>
    <maven.compiler.release>17</maven.compiler.release>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>
  <dependencies>
    <dependency>
      <groupId>io.kindsmith</groupId>
      <artifactId>kindsmith-runtime</artifactId>
      <version>@version@</version>
    </dependency>
  </dependencies>
  <build>
    @pinnedPlugins@
    <plugins>
      <plugin>
        <groupId>io.kindsmith</groupId>
        <artifactId>kindsmith-maven-plugin</artifactId>
        <version>@version@</version>
        <executions>
          <execution>
            <goals>
              <goal>generate</goal>
            </goals>
          </execution>
        </executions>
        <configuration>
          <outputDirectory>src/main/java</outputDirectory>
          <header>
            Copyright Acme.

            All rights reserved.
          </header>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
