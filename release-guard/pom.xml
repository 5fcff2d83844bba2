<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.kindsmith</groupId>
    <artifactId>kindsmith-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>kindsmith-release-guard</artifactId>

  <name>Kindsmith release guard</name>
  <description>Tests that what was written against the last release still works.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <maven.deploy.skip>true</maven.deploy.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.kindsmith</groupId>
      <artifactId>kindsmith-runtime</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.kindsmith</groupId>
      <artifactId>kindsmith-testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.kindsmith</groupId>
      <artifactId>kindsmith-webhook</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.kindsmith</groupId>
      <artifactId>kindsmith-codegen-core</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>io.kindsmith</groupId>
      <artifactId>kindsmith-maven-plugin</artifactId>
      <version>${project.version}</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <version>0.27.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.codehaus.plexus</groupId>
      <artifactId>plexus-utils</artifactId>
      <version>3.6.0</version>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-simple</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <forkCount>1</forkCount>
          <systemPropertyVariables>
            <guard.version>${project.version}</guard.version>
            <guard.mavenHome>${maven.home}</guard.mavenHome>
            <guard.repository>${settings.localRepository}</guard.repository>
          </systemPropertyVariables>
          <properties>
            <!-- The tests mostly wait for the processes that they start. -->
            <configurationParameters>
              junit.jupiter.execution.parallel.enabled = true
              junit.jupiter.execution.parallel.mode.classes.default = concurrent
            </configurationParameters>
          </properties>
        </configuration>
      </plugin>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <configuration>
          <skipIfEmpty>true</skipIfEmpty>
        </configuration>
      </plugin>
    </plugins>
  </build>
</project>
