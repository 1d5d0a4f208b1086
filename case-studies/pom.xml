<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0"
    xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>fan</groupId>
    <artifactId>fan-workbench</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>case-studies</artifactId>
  <description>Example programs with their scripts and results, and benchmarks.</description>

  <dependencies>
    <dependency>
      <groupId>fan</groupId>
      <artifactId>workbench-core</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>fan</groupId>
      <artifactId>fan-language</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <resources>
      <resource>
        <!-- The gallery of workbench-core looks for the studies here. -->
        <directory>programs</directory>
        <targetPath>fan/gallery</targetPath>
      </resource>
    </resources>
  </build>
</project>
