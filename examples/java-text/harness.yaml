solvers:
  bfs-in-java:
    build: [javac, Maze.java]
    command: [java, Maze]
    protocol: text
