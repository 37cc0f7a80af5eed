from picomaze_host.cli import main

main()
