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

  <artifactId>workbench-core</artifactId>
  <description>The one API of the front ends: derivations, suggestions, runs and data files.</description>

  <dependencies>
    <dependency>
      <groupId>fan</groupId>
      <artifactId>rule-catalog</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>fan</groupId>
      <artifactId>cost-model</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>fan</groupId>
      <artifactId>skeleton-runtime</artifactId>
      <version>${project.version}</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>compile</scope>
    </dependency>
    <dependency>
      <groupId>de.siegmar</groupId>
      <artifactId>fastcsv</artifactId>
      <version>4.4.1</version>
    </dependency>
    <dependency>
      <groupId>fan</groupId>
      <artifactId>fan-language</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
