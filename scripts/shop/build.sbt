scalaVersion := "2.13.16"
libraryDependencies ++= Seq("dev.zio" %% "zio" % "2.1.27", "dev.zio" %% "zio-test-sbt" % "2.1.27" % Test)
