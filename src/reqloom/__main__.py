from reqloom.cli import main

main()
